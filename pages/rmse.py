from pages.topics import show

show("rmse")
