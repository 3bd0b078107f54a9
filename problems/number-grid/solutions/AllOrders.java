/** Build all 10! orders of the digits by depth-first search, and check each finished grid. */
public class AllOrders {
    static final int ROWS = 3, COLUMNS = 4;
    // The two missing corners hold a value that is consecutive with no digit.
    static final int PADDING = -100;

    static final int[][] grid = new int[ROWS][COLUMNS];
    static final boolean[] used = new boolean[10];

    /** Cells are numbered 0 to 11, row by row; 1 to 10 take digits. */
    static int count(int cell) {
        if (cell == ROWS * COLUMNS - 1) {
            return isValid() ? 1 : 0;
        }
        int total = 0;
        for (int digit = 0; digit <= 9; digit++) {
            if (!used[digit]) {
                used[digit] = true;
                grid[cell / COLUMNS][cell % COLUMNS] = digit;
                total += count(cell + 1);
                used[digit] = false;
            }
        }
        return total;
    }

    static boolean isValid() {
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                if (hasConsecutiveNeighbour(row, column)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Looks in all eight directions. The cell itself differs by 0, so it does no harm. */
    static boolean hasConsecutiveNeighbour(int row, int column) {
        for (int r = Math.max(row - 1, 0); r <= Math.min(row + 1, ROWS - 1); r++) {
            for (int c = Math.max(column - 1, 0); c <= Math.min(column + 1, COLUMNS - 1); c++) {
                if (Math.abs(grid[r][c] - grid[row][column]) == 1) {
                    return true;
                }
            }
        }
        return false;
    }

    public static void main(String[] args) {
        grid[0][0] = grid[ROWS - 1][COLUMNS - 1] = PADDING;
        System.out.println(count(1));
    }
}
