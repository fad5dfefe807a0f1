from pages.topics import show

show("precision")
