from pages.topics import show

show("err")
