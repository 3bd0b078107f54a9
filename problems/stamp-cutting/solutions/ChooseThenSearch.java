import java.util.ArrayDeque;
import java.util.Queue;

/** Choose 5 of the 12 stamps by depth-first search; a breadth-first search must reach all 5. */
public class ChooseThenSearch {
    static final int ROWS = 3, COLUMNS = 4, WANTED = 5;
    static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    static final boolean[][] chosen = new boolean[ROWS][COLUMNS];

    /** The good sets that add `missing` more stamps, all numbered above `last`. */
    static int count(int last, int missing) {
        if (missing == 0) {
            return reachedFrom(last / COLUMNS, last % COLUMNS) == WANTED ? 1 : 0;
        }
        int total = 0;
        for (int stamp = last + 1; stamp < ROWS * COLUMNS; stamp++) {
            chosen[stamp / COLUMNS][stamp % COLUMNS] = true;
            total += count(stamp, missing - 1);
            chosen[stamp / COLUMNS][stamp % COLUMNS] = false;
        }
        return total;
    }

    static int reachedFrom(int startRow, int startColumn) {
        boolean[][] seen = new boolean[ROWS][COLUMNS];
        Queue<int[]> queue = new ArrayDeque<>();
        seen[startRow][startColumn] = true;
        queue.add(new int[] {startRow, startColumn});
        int reached = 0;
        while (!queue.isEmpty()) {
            int[] here = queue.remove();
            reached++;
            for (int[] step : STEPS) {
                int row = here[0] + step[0], column = here[1] + step[1];
                boolean onSheet = row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
                if (onSheet && chosen[row][column] && !seen[row][column]) {
                    seen[row][column] = true;
                    queue.add(new int[] {row, column});
                }
            }
        }
        return reached;
    }

    public static void main(String[] args) {
        System.out.println(count(-1, WANTED));
    }
}
