"""The one component of our own: tables that are also pictures, and the controls round them."""
