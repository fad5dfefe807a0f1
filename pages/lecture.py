from pages.topics import show

show("lecture")
