from pages.topics import show

show("ndcg")
