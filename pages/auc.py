from pages.topics import show

show("auc")
