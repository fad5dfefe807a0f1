from pages.topics import show

show("factors")
