from pages.topics import show

show("data")
