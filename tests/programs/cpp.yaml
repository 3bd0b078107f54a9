streams: {verdict: AC, source: "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }"}
thread:
  verdict: AC
  source: "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { puts(\"3\"); }).join(); }"
vector: {verdict: MLE, source: "#include <vector>\nint main() { std::vector<int> v(50000000, 1); return v[v[9]] - 1; }"}
bad_alloc: {verdict: MLE, source: "int main() { char *volatile p = new char[1L << 46]; return *p; }"}
throws: {verdict: RE, source: "#include <vector>\nint main() { return std::vector<int>().at(1); }", says: out_of_range}
undeclared: {verdict: CE, source: "int main() {\n  cout << 3;\n}", says: 'undeclared.cpp:2'}
