// original.py appends this to libxclimf's xclimf.cpp, to make a program of it.
//
// It reads a problem from standard input: the sizes and settings, each rating, and the starting factors.
// It prints the objective before training, the seconds that training took, and the trained factors.
#include <chrono>
#include <iostream>

using Matrix = vector<vector<double>>;

Matrix read_matrix(size_t rows, size_t columns) {
    Matrix matrix(rows, vector<double>(columns));
    for (auto &row : matrix)
        for (double &cell : row) std::cin >> cell;
    return matrix;
}

void print_matrix(const Matrix &matrix) {
    for (auto &row : matrix)
        for (double cell : row) std::cout << ' ' << cell;
}

int main() {
    size_t users, items, factors, epochs, ratings;
    double learning_rate, regularization;
    std::cin >> users >> items >> factors >> epochs >> ratings >> learning_rate >> regularization;

    vector<vector<pair<int, double>>> rated(users);
    for (size_t line = 0; line < ratings; line++) {
        int user, item;
        double stars;
        std::cin >> user >> item >> stars;
        rated[user].push_back({item, stars});
    }
    Matrix U = read_matrix(users, factors);
    Matrix V = read_matrix(items, factors);

    auto relevance = xclimf::default_relevance_probability_function;
    std::cout.precision(17);
    std::cout << compute_loss(U, V, rated, 0, factors, relevance) << ' ';

    const double never_stop_early = -INFINITY;
    auto began = std::chrono::steady_clock::now();
    xclimf::train(rated, U, V, factors, learning_rate, regularization, never_stop_early, epochs, false, relevance);
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    print_matrix(U);
    print_matrix(V);
}
