#include "web/safepoint/state_card_view.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/table.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

using StateValues = ShownSafepoint::Values;

Table::Row cellsOf(const render::StateRow& row, StateValues values) {
  const draw::Pen faint{fonts().small, palette().faint};
  const Table::Cell part{faint, row.part};
  const Table::Cell name{{fonts().code, palette().text}, row.name};
  const Table::Cell place{{fonts().code, palette().blue}, row.place};
  const Table::Cell value{{fonts().code, colourOf(front::Role::Number)}, row.value};
  if (values == StateValues::Became) return {place, {faint, "→"}, part, name, value};
  return {part, name, {{fonts().smallCode, colourOf(front::Role::Type)}, row.type}, place, value};
}

// The widest cells are cut short until it fits.
Table tableOf(const render::StateTable& state, StateValues values, float width) {
  std::vector<Table::Row> rows;
  rows.reserve(state.rows.size());
  for (const render::StateRow& row : state.rows) rows.push_back(cellsOf(row, values));
  float widestCell = px(330);
  while (widestCell > px(60) && Table(rows, widestCell).size().x > width) widestCell -= px(30);
  return {std::move(rows), widestCell};
}

void nameRows(const render::StateTable& state, const Table& table, StateValues values, ImVec2 topLeft) {
  for (size_t index = 0; index < state.rows.size(); ++index) {
    const render::StateRow& row = state.rows[index];
    const std::string name = fmt::format("{}:{}:{}", state.title, row.part, row.name);
    const ImRect box = table.boxOf(index, topLeft);
    landmarks::add(fmt::format("state:{}@{}", name, row.place), box);
    if (values == StateValues::None) continue;
    landmarks::add(fmt::format("{}:{}={}", values == StateValues::Held ? "held" : "became", name, row.value), box);
  }
}

}  // namespace

ImRect paintStateCard(const render::StateTable& state, ShownSafepoint::Values values, Flow& flow, float width) {
  const Table table = tableOf(state, values, width);
  const std::string dead = deadWordsOf(state);
  const float headingWidth =
      draw::widthOf(fonts().code, state.title) + draw::widthOf(fonts().small, state.remark) + px(22);
  const ImVec2 size{std::max(table.size().x, std::min(headingWidth, width)),
                    px(26) + table.size().y + (dead.empty() ? 0 : Table::rowHeight())};
  const ImVec2 at = flow.place(size + px(0, 6), px(8));
  const ImRect card{at, at + size};
  const float right = card.Max.x - px(6);

  draw::fill(card, palette().header, px(4));
  const ImU32 ink = colourOf(!state.line.exists() ? front::Role::Type : front::Role::Function);
  const float titleEnd = draw::textWithin({fonts().code, ink}, at + px(6, 12), right, state.title);
  draw::textWithin({fonts().small, palette().muted}, {titleEnd + px(8), at.y + px(12)}, right, state.remark);
  table.paint(at + px(0, 23));
  draw::textWithin({fonts().small, palette().faint}, {at.x + px(6), card.Max.y - px(12)}, right, dead);
  landmarks::add("state:" + state.title, card);
  nameRows(state, table, values, at + px(0, 23));
  return card;
}

}  // namespace spillway::web
