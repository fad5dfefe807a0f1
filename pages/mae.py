from pages.topics import show

show("mae")
