--!strict
-- Reads the proposals that a notice lists: its table, and the texts below that.

export type Listed = {
    number: number,
    title: string?,
    authors: string?,
    coauthors: string?,
    ai: number?,
    is_starred: boolean?,
    text: string?,
}

local LABELS = {
    title = "title",
    author = "authors",
    ["author(s)"] = "authors",
    coauthor = "coauthors",
    coauthors = "coauthors",
    ["coauthor(s)"] = "coauthors",
    ai = "ai",
    adoptionindex = "ai",
    class = "class",
}

local listing = {}

local function trimmed(text: string): string
    return text:match("^%s*(.*%S)") or ""
end

local function is_ruler(line: string): boolean
    return line:match("^[/=#~*_+-]+%s*$") ~= nil and #line >= 10
end

local function heading_number(line: string): number?
    return tonumber(line:match("^ID:? +#?(%d+)%p?%s*$") or "")
end

local function labelled(line: string?): (string?, string?)
    local label, value = (line or ""):match("^([%a ()-]+):(.*)")
    return label and LABELS[label:lower():gsub("[ -]", "")], value and trimmed(value):match(".+")
end

-- Each text starts at a line "ID: 9400", has labelled lines, and runs to the next ruled line at the margin.
local function texts_in(lines: { string }): ({ Listed }, number)
    local found: { any } = {}
    local first, at = #lines + 1, 1
    while at <= #lines do
        local number = heading_number(lines[at])
        at += 1
        if not number then
            continue
        end
        first = math.min(first, at - 1)
        local fields: any = { number = number }
        local body: { string }, last: string? = {}, nil
        while at <= #lines and lines[at]:match("%S") and not is_ruler(lines[at]) do
            local field, value = labelled(lines[at])
            local title, ai = lines[at]:match("^(.*%S) %(AI ?= ?([%d.]+)%)%s*$")
            if field then
                fields[field], last = value, field
            elseif title and not fields.title then
                fields.title, fields.ai = title, ai
            elseif last and (labelled(lines[at + 1]) or lines[at + 1] ~= "" and labelled(lines[at + 2])) then
                -- A long title is wrapped.
                fields[last] = trimmed(`{fields[last] or ""} {lines[at]}`)
            else
                break
            end
            at += 1
        end
        while
            at <= #lines
            and not heading_number(lines[at])
            and not (is_ruler(lines[at]) and lines[at]:match("^[/=]"))
        do
            table.insert(body, lines[at])
            at += 1
        end
        fields.ai, fields.text = tonumber(fields.ai or ""), table.concat(body, "\n"):match("^\n*(.*%S)")
        fields.is_starred = (fields.class or ""):lower() == "democratic"
        table.insert(found, fields)
    end
    return found, first
end

-- The fields of a table's columns after its first, if this line is its header.
local function columns_in(line: string): { string }?
    local columns: any = {}
    for word in line:lower():gmatch("[^%s|]+") do
        table.insert(columns, LABELS[word:gsub("-", "")] or word)
    end
    local first = table.remove(columns, 1)
    return if (first == "id" or first == "num") and table.find(columns, "title") then columns else nil
end

local function row_in(line: string, columns: { string }): Listed?
    local number, marks, rest = line:gsub("|", "  "):match("^%s*(%d+)(%S*)%s+(.*%S)")
    if not number or not rest or #(marks :: string) > 2 or (marks :: string):match("[.,]") then
        return nil
    end
    local row: any, cells =
        { number = tonumber(number), is_starred = (marks :: string):find("*", 1, true) ~= nil }, {}
    for cell in (rest :: string):gsub("\t", "  "):gsub("  +", "\t"):gmatch("[^\t]+") do
        table.insert(cells, cell)
    end
    local place = table.find(columns, "ai")
    if #cells ~= #columns or place and not tonumber(cells[place]) then
        -- A full cell leaves only one space, but the adoption index still parts its neighbours.
        local before, ai, after = (` {rest} `):match("^(.-) (%d%.%d) (.*)")
        if not (ai and #columns == 3 and place == 2) then
            hold(`the daemon cannot tell the columns apart in the row of Proposal {number}`)
        end
        cells = { trimmed(before :: string), ai :: string, trimmed(after :: string) }
    end
    for column, field in columns do
        row[field] = cells[column]
    end
    row.ai = tonumber(row.ai or "")
    return row
end

local function rows_in(lines: { string }, last: number): { Listed }
    local rows: { Listed }, notes: { [string]: string } = {}, {}
    local columns: { string }? = nil
    local has_header = false
    for at = 1, last do
        has_header = has_header or columns_in(lines[at]) ~= nil
    end
    for at = 1, last do
        local line = lines[at]
        local mark, text = line:match("^%s*(%[%d+%]):? +(.*%S)")
        local row = (columns or not has_header and line:match(" %d%.%d "))
            and row_in(line, columns or { "authors", "ai", "title" })
        if mark and text then
            notes[mark] = text
        elseif row then
            table.insert(rows, row)
        elseif columns_in(line) and #rows == 0 then
            columns = columns_in(line)
        elseif #rows > 0 and line:match("^%a") then
            -- What follows may be the table of the Pool, which is not being distributed.
            columns = nil
        end
    end
    for _, row in rows :: { any } do
        for _, field in { "title", "authors" } do
            row[field] = notes[(row[field] or ""):match("%[%d+%]$") or ""] or row[field]
        end
    end
    return rows
end

-- In the order of the table. Where a row and its text differ, the fuller words are the text's.
function listing.read(notice: string?): { Listed }
    local lines = (notice or ""):split("\n")
    local texts, first = texts_in(lines)
    local rows = rows_in(lines, first - 1)
    for _, row in rows do
        for _, full in texts do
            if full.number == row.number and not row.text then
                if row.ai and full.ai and row.ai ~= full.ai then
                    hold(
                        `it gives Proposal {row.number} the adoption index {row.ai} in the table, and {full.ai} below`
                    )
                end
                row.title, row.authors, row.coauthors =
                    full.title or row.title, full.authors or row.authors, full.coauthors
                row.ai, row.text = row.ai or full.ai, full.text
            end
        end
    end
    return if #rows > 0 then rows else texts
end

function listing.texts(notice: string?): { Listed }
    return (texts_in((notice or ""):split("\n")))
end

return listing
