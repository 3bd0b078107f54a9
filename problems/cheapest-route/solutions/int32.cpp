// WRONG: add up the tolls in an int.
#include <iostream>
#include <map>
#include <queue>
#include <tuple>
#include <vector>
using namespace std;

int main() {
    int towns, count;
    cin >> towns >> count;
    map<int, vector<pair<int, int>>> into;
    for (int i = 0; i < count; i++) {
        int start, end, toll;
        cin >> start >> end >> toll;
        into[end].push_back({start, toll});
    }
    using Step = tuple<int, int, int>;
    priority_queue<Step, vector<Step>, greater<Step>> waiting;
    map<int, int> next;
    waiting.push({0, towns, towns});
    while (!waiting.empty()) {
        auto [cost, town, after] = waiting.top();
        waiting.pop();
        if (next.count(town)) continue;
        next[town] = after;
        if (town == 1) {
            cout << cost << "\n";
            for (; town != towns; town = next[town]) cout << town << " ";
            cout << towns << "\n";
            return 0;
        }
        for (auto [start, toll] : into[town]) waiting.push({cost + toll, start, town});
    }
    cout << "-1\n";
}
