void main() {
    painted();
}
