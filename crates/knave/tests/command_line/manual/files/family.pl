age(ann, 41).
age(bob, 12).
