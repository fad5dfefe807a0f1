from pages.topics import show

show("xclimf")
