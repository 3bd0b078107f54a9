"""WRONG: assume that every swap puts two bottles right."""

input()
bottles = map(int, input().split())
misplaced = sum(bottle != place for place, bottle in enumerate(bottles, 1))
print((misplaced + 1) // 2)
