#include <iostream>

#include <spillway/module.h>

int main() {
  const spillway::Module module(R"(
func square(x: i32) -> i32 {
  x = mul x, x
  ret x
})");
  for (const spillway::Module::Message& message : module.messages()) std::cerr << message.text << '\n';
  std::cout << module.listingOf("square") << module.run("square", {"12"}).description << '\n';
  return module.ok() ? 0 : 1;
}
