// The twin of binary_trees.sir.
#include <stdint.h>
#include <stdlib.h>

const int32_t size = 16;

typedef struct Tree {
  struct Tree* left;
  struct Tree* right;
} Tree;

static Tree* build(int depth) {
  Tree* tree = malloc(sizeof *tree);
  tree->left = depth ? build(depth - 1) : NULL;
  tree->right = depth ? build(depth - 1) : NULL;
  return tree;
}

static int64_t count(const Tree* tree) { return tree->left ? count(tree->left) + count(tree->right) + 1 : 1; }

static void release(Tree* tree) {
  if (tree->left) {
    release(tree->left);
    release(tree->right);
  }
  free(tree);
}

static int64_t build_and_count(int depth) {
  Tree* tree = build(depth);
  int64_t nodes = count(tree);
  release(tree);
  return nodes;
}

int64_t run(int32_t n) {
  int64_t total = build_and_count(n + 1);
  Tree* lasting = build(n);
  for (int depth = 4; depth <= n; depth += 2) {
    for (int i = 0; i < 16 << (n - depth); i++) total += build_and_count(depth);
  }
  total += count(lasting);
  release(lasting);
  return total;
}
