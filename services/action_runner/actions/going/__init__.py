"""Going places. The actions, in `moving`, share `travel`, which follows a route, `approaching` and `turning`."""
