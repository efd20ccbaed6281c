#include <algorithm>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

int keep_positive(int *values, int n);

int main(int argc, char **argv) {
    std::vector<int> values(std::istream_iterator<int>(std::cin), {});
    for (int i = 0; argc > 1 && i < std::stoi(argv[1]); i++)
        values.push_back(i * 7919 % 201 - 100);
    values.resize(keep_positive(values.data(), values.size()));
    std::sort(values.begin(), values.end());
    std::cout << values.size() << " kept\n";
    for (int value : values)
        std::cout << value << '\n';
}
