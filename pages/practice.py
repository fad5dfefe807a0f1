from pages.topics import show

show("practice")
