"""What two actors do with each other. One of them is told to, and the other joins in unasked.

`greetings` has `hug` and `high_five`, which end. `hand_holding` has `hold_hands` and `let_go`, and `strolling` keeps
two who hold hands together in between. `pairing` is what they share: choosing a partner who can join in.
"""
