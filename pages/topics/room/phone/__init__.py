"""The page /join, on which students take part in a live room.

It is a small page of our own, without Streamlit, so that a whole lecture hall can load it at the same moment.

    routes.py        sends the page
    connection.py    holds each phone's websocket
    conversation.py  applies what a phone sends, and makes the reply
    screen.py        decides which parts the phone's board has

kit/board/web/phone/ is the browser's half.
"""
