# Turns a header into what Doxygen reads, line for line, so that the headers need no markup. It
# drops what is in `detail` or marked "Internal:", files the rest under its folder, and comments on
# the names that mean the same everywhere. pages.dox lists those.

function stock_comment() {
  if (/^using [A-Za-z]+2 = /) return "In 2D, with floats."
  if (/^using [A-Za-z]+3 = /) return "In 3D, with floats."
  if (/^ +using Real = /) return "`float` or `double`."
  if (/^ +using Vec = /) return "The type of its vectors."
  if (/^ +(struct State [{]|using State =)/) return "Its memory for one agent: plain data."
  if (/^ +static void fields[(]/) return "Lists its members, for `validate`, `save` and the like."
  if (/^ +friend void shift[(]/) return "For a game that has just moved its world by `offset`."
  if (/^ +friend bool operator==.* = default;/) return "Compares every member."
  if (/&&[)] noexcept = default;/) return "It can be moved."
  if (/(\*|Iterator) (begin|end)[(][)] (const )?[{]/) return "For a range `for`."
  if (/^  \[\[.* size[(][)] const [{]/) return "How many it holds."
  if (/^  \[\[.* empty[(][)] const [{]/) return "Whether it holds none."
  if (/^ +using (iterator_category|value_type|difference_type|pointer|reference) = / ||
      /^    [^ ].* operator(\*|->|[+][+]|==)[(]/) return "As in any forward iterator."
  return ""
}

function is_comment(n) { return lines[n] ~ /^ *\/\/\/( |$)/ }

function warn(n, text) { print FILENAME ":" n ": warning: " text >"/dev/stderr" }

# How many braces a line opens, less those that it closes.
function braces(code) {
  sub(/\/\/.*/, "", code)
  return gsub(/[{]/, "", code) - gsub(/[}]/, "", code)
}

{ lines[NR] = $0 }

END {
  folder = FILENAME
  sub(/.*include\/thigmo\//, "", folder)
  sub(/\/.*/, "", folder)
  open_folder = " /** @addtogroup " folder " */ /** @{ */ "

  # An internal struct goes, from the top of its comment to its closing brace.
  for (n = 1; n <= NR; ++n) {
    if (lines[n] !~ /^\/\/\/ Internal:/) continue
    while (is_comment(n - 1)) --n
    for (; n < NR && lines[n] !~ /^[}]/; ++n) lines[n] = ""
    lines[n] = ""
  }

  # Plain comments just above the first namespace are about the file.
  for (opening = 1; opening <= NR && lines[opening] !~ /^namespace /; ++opening) {}
  for (n = opening - 1; opening <= NR && lines[n] ~ /^\/\/( |$)/; --n) lines[n] = "/" lines[n]
  lines[n < opening - 1 ? n : 1] = "/** @file */"
  if (n < opening - 1) about_file = n

  for (n = 1; n <= NR; ++n) {
    $0 = lines[n]
    before = ""
    if (hidden_depth > 0 && FILENAME ~ /engine_world/ && /^\/\/\/ A physics engine/) {
      hidden_depth = 0
      before = "namespace thigmo::detail {" open_folder
    }
    if (hidden_depth > 0 || /^namespace (thigmo::)?detail [{]/) {
      hidden_depth += braces($0)
      $0 = ""
    } else if (n == about_file) {
      $0 = "/** @file"
    } else if (is_comment(n)) {
      # As a block, or Doxygen would join it to a `///<` on the line above.
      sub(/\/\/\//, is_comment(n - 1) ? " *" : n == about_file + 1 ? " * @brief" : "/** @brief")
      if (!is_comment(n + 1)) $0 = $0 " */"
    } else if (sub(/\/\/\/</, "/**< @brief")) {
      $0 = $0 " */"
    } else if (/^  using [A-Za-z]+::AgentBase::AgentBase;/) {
      # Doxygen does not show inherited constructors.
      name = substr($2, 1, index($2, ":") - 1)
      $0 = "/** @brief Check the config with `validate` first. */ explicit " name \
        "(const Config& config); /** @brief With the default config. */ " name "();"
    } else if (/^namespace thigmo(::[a-z]+)? [{]/) {
      $0 = $0 open_folder
    } else if (/^[}]  \/\/ namespace thigmo/) {
      $0 = "/** @} */ }"
    } else {
      first = lines[n - 1] ~ /^ *template / ? n - 1 : n
      if (!is_comment(first - 1) && (comment = stock_comment()) != "") {
        if (first < n) out[first] = "/** @brief " comment " */ " out[first]
        else before = "/** @brief " comment " */ "
      }
      # Doxygen does not ask for this one.
      if (match($0, /^(template .*)?concept [A-Za-z0-9]+/) && !is_comment(first - 1))
        warn(n, substr($0, RSTART, RLENGTH) " is not documented.")
    }
    # A default reads better as 0.4 than as Real(0.4).
    while (match($0, /(Real|Scalar<V>)[(]-?[0-9.e]+[)]/)) {
      number = substr($0, RSTART, RLENGTH - 1)
      sub(/.*[(]/, "", number)
      $0 = substr($0, 1, RSTART - 1) number substr($0, RSTART + RLENGTH)
    }
    out[n] = before $0
  }
  if (hidden_depth != 0) warn(NR, "Found no end to `namespace detail`.")
  for (n = 1; n <= NR; ++n) print out[n]
}
