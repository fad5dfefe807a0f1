from pages.topics import show

show("room")
