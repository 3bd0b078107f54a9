// Grow connected shapes one stamp at a time. A shape is a bit mask, so a set removes repeats.
// Nothing is ever tested for being in one piece, which makes this an independent check.
#include <cstdio>
#include <set>

const int ROWS = 3, COLUMNS = 4, WANTED = 5;

bool holds(int shape, int row, int column) {
    bool on_sheet = row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
    return on_sheet && (shape >> (row * COLUMNS + column) & 1);
}

bool touches(int shape, int row, int column) {
    return holds(shape, row - 1, column) || holds(shape, row + 1, column) ||
           holds(shape, row, column - 1) || holds(shape, row, column + 1);
}

int main() {
    std::set<int> shapes;
    for (int stamp = 0; stamp < ROWS * COLUMNS; stamp++) shapes.insert(1 << stamp);

    for (int size = 1; size < WANTED; size++) {
        std::set<int> larger;
        for (int shape : shapes)
            for (int row = 0; row < ROWS; row++)
                for (int column = 0; column < COLUMNS; column++)
                    if (!holds(shape, row, column) && touches(shape, row, column))
                        larger.insert(shape | 1 << (row * COLUMNS + column));
        shapes = larger;
    }
    std::printf("%zu\n", shapes.size());
}
