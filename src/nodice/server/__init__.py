"""The table server: JSON API, sockets, pages, access and limits."""
