from pages.topics import show

show("train")
