from pages.topics import show

show("mrr")
