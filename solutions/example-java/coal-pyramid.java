package lanqiao;

public class Coal {
    public static void main(String[] args) {
        int total = 0;
        for (int layer = 1; layer <= 100; layer++) {
            total += layer * (layer + 1) / 2;
        }
        System.out.println(total);
    }
}
