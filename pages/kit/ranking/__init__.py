"""What the lessons on ranked lists share: their table, their board, and the factory `lesson.ranking_page`."""
