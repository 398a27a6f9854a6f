#pragma once

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kit {

/// Reads as `file:line: what is wrong`.
class FileError : public std::runtime_error {
 public:
  FileError(const std::filesystem::path& file, const std::string& problem)
      : std::runtime_error(file.string() + ": " + problem) {}
  FileError(const std::filesystem::path& file, std::size_t line, const std::string& problem)
      : FileError(file.string() + ":" + std::to_string(line), problem) {}
};

struct TextLine {
  std::size_t number = 0;  ///< From 1.
  std::string text;
};

inline std::string trimmed(std::string_view text, std::string_view padding = " \t") {
  const std::size_t first = text.find_first_not_of(padding);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(padding) - first + 1));
}

/// The lines of a UTF-8 file that are not blank, trimmed, whatever their line ends.
inline std::vector<TextLine> read_lines(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream || std::filesystem::is_directory(file))
    throw FileError(file, "cannot read this file");
  std::string all(std::istreambuf_iterator<char>(stream), {});
  if (all.find('\0') != std::string::npos) throw FileError(file, 1, "not text; save it as UTF-8");
  if (all.starts_with("\xEF\xBB\xBF")) all.erase(0, 3);
  std::vector<TextLine> lines;
  for (std::size_t start = 0, number = 1; start < all.size(); ++number) {
    const std::size_t end = std::min(all.find_first_of("\r\n", start), all.size());
    std::string text = trimmed(std::string_view(all).substr(start, end - start));
    if (!text.empty()) lines.push_back({number, std::move(text)});
    start = end + (all.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

/// Nothing unless the whole text is one finite number.
inline std::optional<double> to_number(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Splits at semicolons if there are any, else at commas, else at runs of white space.
inline std::vector<std::string> split_cells(std::string text) {
  const char separator = text.find(';') != std::string::npos   ? ';'
                         : text.find(',') != std::string::npos ? ','
                                                               : ' ';
  std::replace(text.begin(), text.end(), '\t', ' ');
  // Spreadsheets that separate with semicolons write decimal commas.
  if (separator == ';') std::replace(text.begin(), text.end(), ',', '.');
  std::vector<std::string> cells;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    std::string cell = trimmed(std::string_view(text).substr(start, end - start), " \"");
    if (separator != ' ' || !cell.empty()) cells.push_back(std::move(cell));
    start = end + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

/// One row of a table, which knows where it came from.
struct Row {
  std::filesystem::path file;
  std::size_t line = 0;
  std::vector<std::string> columns;
  std::vector<std::string> cells;

  [[noreturn]] void fail(const std::string& problem) const { throw FileError(file, line, problem); }

  /// Empty for an empty cell.
  [[nodiscard]] std::string text(const std::string& column) const {
    const auto found = std::find(columns.begin(), columns.end(), column);
    if (found == columns.end()) fail("there is no column " + column);
    const auto index = static_cast<std::size_t>(found - columns.begin());
    return index < cells.size() ? cells[index] : std::string();
  }

  [[nodiscard]] double number(const std::string& column) const {
    const std::string cell = text(column);
    if (const auto value = to_number(cell)) return *value;
    fail(column + (cell.empty() ? " is missing" : " must be a finite number, not '" + cell + "'"));
  }

  [[nodiscard]] float real(const std::string& column) const {
    if (std::abs(number(column)) > 1e8) fail(column + " must be from -1e8 to 1e8");
    return static_cast<float>(number(column));
  }
};

/// Reads a CSV file, skipping `#` comments. A first row with no number in it names the columns;
/// otherwise they are `usual_columns`.
inline std::vector<Row> read_table(const std::filesystem::path& file,
                                   std::vector<std::string> usual_columns = {}) {
  std::vector<std::string> columns = std::move(usual_columns);
  std::vector<Row> rows;
  bool is_first = true;
  for (TextLine& line : read_lines(file)) {
    const std::vector<std::string> cells = split_cells(line.text);
    if (cells.empty() || line.text.starts_with('#')) continue;
    if (std::exchange(is_first, false) && std::none_of(cells.begin(), cells.end(), to_number)) {
      for (char& c : line.text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      columns = split_cells(line.text);
      continue;
    }
    const Row& row = rows.emplace_back(Row{file, line.number, columns, cells});
    if (cells.size() > columns.size()) {
      row.fail("has " + std::to_string(cells.size()) + " values for " +
               std::to_string(columns.size()) + " columns");
    }
  }
  return rows;
}

}  // namespace kit
