"""Systems that pair a whole round as one problem: rules, criteria and a way to give colours."""
