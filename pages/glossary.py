from pages.topics import show

show("glossary")
