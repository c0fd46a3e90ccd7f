--!strict
-- Takes the Pool, and the numbers given out so far, from a report that a person wrote.

local pool = require("./pool")

type Fields = { [string]: string }

local function plain(text: string?): string
    return ((text or ""):lower():gsub("[%s%p]", ""))
end

local function field(fields: Fields, labels: { string }): string?
    for _, label in labels do
        if fields[label] and fields[label] ~= "" then
            return fields[label]
        end
    end
    return nil
end

-- A table may cut a title short.
local function pooled_as(title: string, text: string?): Holder?
    local start = title:match("^(.-)%.%.%.$")
    for _, proposal in members("pooled proposal") do
        local own = plain(proposal.Title)
        local is_named = own == plain(title)
            or start ~= nil and own:find(plain(start :: string), 1, true) == 1
        if is_named and (not text or not proposal.Text or plain(text) == plain(proposal.Text :: any)) then
            return proposal
        end
    end
    return nil
end

local function author_in(authors: string): Holder
    local name = authors:match("^(.-),")
        or authors:match("^(.-) et al")
        or authors:match("^(.-)%+")
        or authors
    return find(name, "person") or create("person", name)
end

local function take(title: string, fields: Fields, text: string?)
    local authors = field(fields, { "author", "author(s)", "authors" })
    local ai = tonumber(field(fields, { "ai", "adoption index" }) or "")
    local known = pooled_as(title, text)
    if not known and not (authors and ai) then
        return
    end
    local proposal = known or create("submission", `Submission {next_number("submission")}`)
    if not known then
        enrol(proposal, "proposal")
        enrol(proposal, "pooled proposal")
        proposal.Title, proposal.Pooled = title, now()
        proposal.Author = author_in(authors :: string)
    end
    if ai and (not known or ai ~= proposal.AI and text) then
        proposal.AI = pool.checked_index(ai)
        proposal.Class = pool.class_for(proposal.AI)
    end
    proposal.Class = field(fields, { "class" }) or proposal.Class
    proposal.Coauthors = field(fields, { "coauthors", "co-authors", "co-author(s)", "coauthor(s)" })
        or proposal.Coauthors
    proposal.Text = proposal.Text or text
    say(`{if text then "the text of " else ""}"{proposal.Title}" by {proposal.Author}, in the Pool`)
end

on {
    name = "pool as reported",
    event = "report item",
    run = function(item)
        local fields: Fields = item.fields
        local number = tonumber((field(fields, { "id", "num" }) or ""):match("^#?(%d+)") or "")
        local byline, below = item.text:match("^By ([^\n]*; AI .-)\n\n(.*)")
        if number and fields.title then
            if number >= this()["Next Number"] then
                this()["Next Number"] = number + 1
                say(`the number {number} has been given out`)
            end
        elseif item.office ~= "Promotor" then
            return
        elseif fields.title then
            take(fields.title, fields, if item.text ~= "" then item.text else nil)
        elseif byline and below then
            local coauthors = byline:gsub("\n", " "):match(", with (.*); AI ")
            local text = (`\n{below}`):gsub("\n    ", "\n"):sub(2)
            take(item.headings[#item.headings], { coauthors = coauthors or "" }, text)
        end
    end,
}

return {}
