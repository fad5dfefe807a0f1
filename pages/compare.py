from pages.topics import show

show("compare")
