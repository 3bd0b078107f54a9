/** n parties from age a use n * a + n * (n - 1) / 2 candles. Solve that for a, for each n. */
public class CountYears {
    static final int CANDLES = 236;

    public static void main(String[] args) {
        for (int parties = 2; parties * (parties + 1) / 2 <= CANDLES; parties++) {
            int rest = CANDLES - parties * (parties - 1) / 2;
            if (rest % parties == 0) {
                System.out.println(rest / parties);
            }
        }
    }
}
