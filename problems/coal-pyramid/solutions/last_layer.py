"""WRONG: build each layer from the one above, but never add the layers up."""

LAYERS = 100

layer = 0
for k in range(1, LAYERS + 1):
    layer += k
print(layer)
