# Prints each config field whose comment does not end in the range that its `fields` list gives it.
# A state's comments need no range, and a range that is worked out from other names is not judged.

BEGIN {
  named["positive"] = "> 0"
  named["not_negative"] = ">= 0"
  named["share"] = "0, 1"
  named["offset"] = "-1e6, 1e6"
  named["full_angle"] = "0, 2 pi"
  named["half_angle"] = "0, pi"
}

# How a comment spells the range in a call of `visit`, or nothing.
function spelled(call, name) {
  for (name in named) if (call ~ "ranges::" name "[,)]") return named[name]
  if (!match(call, /[{][^}]*[}]/)) return ""
  call = substr(call, RSTART + 1, RLENGTH - 2)
  gsub(/<double>|\* /, "", call)
  return call ~ /^([-0-9.e, \/]|pi)+$/ ? call : ""
}

/^namespace (thigmo::)?detail / || hidden_depth > 0 {
  sub(/\/\/.*/, "")
  hidden_depth += gsub(/[{]/, "") - gsub(/[}]/, "")
  next
}

{ indent = match($0, /[^ ]/) - 1 }
/^ *(struct|class) [A-Z]/ { owner[indent + 2] = FILENAME ":" FNR " " $2 }
/^ *\/\/\/( |$)/ { comment = comment $0; next }
/^ *static void fields[(]/ { listed = owner[indent] }

/visit[(]"/ || call != "" {
  call = call $0
  if (call !~ /;/) next
  split(call, words, "\"")
  key = listed " " words[2]
  wanted = spelled(call)
  if (wanted != "" && key in line && said[key] != wanted && (said[key] != "" || key in is_tuning)) {
    printf "%s:%d: warning: The comment on %s should end in [%s], as its field list says.\n",
      FILENAME, line[key], words[2], wanted
  }
  call = ""
}

# A data member.
match($0, /[a-z_]+( =( |$)|[{][}];|;)/) {
  name = substr($0, RSTART, RLENGTH)
  sub(/[^a-z_].*/, "", name)
  key = owner[indent] " " name
  if (!(key in line)) {
    line[key] = FNR
    if (/\/\/\/</) comment = $0
    said[key] = match(comment, /\[[^]]*\]$/) ? substr(comment, RSTART + 1, RLENGTH - 2) : ""
    if (owner[indent] !~ / ([A-Za-z]*State|Awareness|Track|Echo|Journey)$/) is_tuning[key] = 1
  }
}

{ comment = "" }
