import java.io.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

/** Uses what contestants' programs do, so that the JVM lists those classes for an archive. */
public class Training {
    static InputStream input() {
        return new ByteArrayInputStream("12 -34 5.5 word 678\nline\n".getBytes());
    }

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(new BufferedInputStream(input()));
        int a = in.hasNextInt() ? in.nextInt() : 0;
        long b = in.nextLong();
        double c = in.nextDouble();
        String word = in.next();
        BigInteger big = in.nextBigInteger().pow(40).gcd(BigInteger.TEN);
        while (in.hasNextLine()) in.nextLine();
        in.close();

        BufferedReader reader = new BufferedReader(new InputStreamReader(input()));
        String[] words = reader.readLine().trim().split("\\s+");
        new StreamTokenizer(reader).nextToken();
        new StringTokenizer(word).nextToken();

        List<Integer> list = new ArrayList<>(Arrays.asList(3, 1, 2));
        list.sort((x, y) -> y - x);
        Collections.sort(list, Comparator.comparingInt(x -> x));
        Arrays.sort(new int[] {2, 1});
        Arrays.sort(words);
        Map<Integer, Long> map = new HashMap<>();
        map.merge(a, b, Long::sum);
        Object[] kinds = {
            new TreeMap<>(map), new LinkedHashMap<>(map), new HashSet<>(list), new TreeSet<>(list),
            new PriorityQueue<>(list), new ArrayDeque<>(list), new LinkedList<>(list), new Stack<>(),
            new BitSet(), new BigDecimal(big).setScale(2, RoundingMode.HALF_UP),
            list.stream().map(String::valueOf).collect(Collectors.joining(" ")),
            Arrays.stream(new String[] {"1"}).mapToInt(Integer::parseInt).toArray().length,
        };

        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.println(Arrays.toString(kinds));
        out.println(a + " ");
        out.println(b + " " + a);
        out.println("Case " + a + ": " + b + word + c + 'c');
        out.flush();
        System.out.printf("%d %5s %.2f%n", a, word, c);
    }
}
