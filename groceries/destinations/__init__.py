"""Places that shopping can be sent to.

Each back end is one file with a `BackEnd` (see `interface.py`): it lists the lists, creates one and
sends items. Other code needs only these:

    from groceries.destinations import directory, sending

    targets = directory.targets_of(household)      # Every list, built-in first. No network.
    target = directory.target(household, id)       # By `Target.id`, a string that can be stored.
    target = directory.list_named(household, "Shopping", destination_id=None)  # Found or made.
    report = sending.send_lines(lease, target=target, lines=["2 leeks"], key="discovery-12")

`send_lines` runs inside a job, outside any transaction, and fences its own writes. The same key and
lines add nothing twice, so it is safe to repeat after a fault. `list_named` with a destination also
uses the network. Both raise a Refusal whose message can be shown as it is.
"""
