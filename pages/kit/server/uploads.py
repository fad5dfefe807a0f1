from starlette.middleware import Middleware

MIDDLEWARE: list[Middleware] = []
