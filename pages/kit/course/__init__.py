"""What joins the lessons into a course: the menu with its ticks, and the exercise that ends each lesson."""
