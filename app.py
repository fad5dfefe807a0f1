from pages.topics import show

show("home")
