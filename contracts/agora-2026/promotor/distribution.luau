--!strict
-- Rules 1607 and 106: the Promotor's notice numbers proposals and opens their referenda, and a resolution ends them.

local listing = require("./listing")
local lists = require("lib/lists")
local matters = require("lib/proposal-names")
local pool = require("./pool")

type Listed = listing.Listed

local LEAST_CUT = 20
local KEPT = { "Title", "Author", "Coauthors", "Text", "AI", "Class" }
local STATUSES = { ADOPTED = "Adopted", REJECTED = "Rejected", ["FAILED QUORUM"] = "Failed Quorum" }
local ESSENTIALS =
    { { "collect", "the vote collector" }, { "majority", "the voting method" }, { "against", "the options" } }

local function is_office_game(): boolean
    return (installed("assets") :: Installed).followed
end

local function plain(text: string?): string
    return ((text or ""):lower():gsub("[%s%p]", ""))
end

local function author_in(authors: string?): Holder?
    for _, name in
        {
            authors or "",
            (authors or ""):match("^(.-),") or "",
            (authors or ""):match("^(.-) %a%a%a? ") or "",
        }
    do
        local person = name ~= "" and find(name, "person")
        if person and is(person, "person") then
            return person
        end
    end
    return nil
end

local function narrowed(among: { Holder }, fits: (Holder) -> boolean): { Holder }
    local found = {}
    for _, proposal in among do
        if fits(proposal) then
            table.insert(found, proposal)
        end
    end
    return found
end

local function pooled_as(row: Listed): Holder?
    local numbered, author = find(`Proposal {row.number}`), author_in(row.authors)
    if numbered and is(numbered, "pooled proposal") then
        return numbered
    end
    local start = (row.title or ""):match("^(.-)~?%[%d+%]$") or (row.title or ""):match("^(.-)%.%.%.$")
    local title = plain(start or row.title)
    local found = narrowed(members("pooled proposal"), function(proposal)
        local own = plain(proposal.Title)
        -- A table cuts a long title short, with or without a sign of that.
        local is_named = own == title or (start ~= nil or #title >= LEAST_CUT) and own:sub(1, #title) == title
        local is_untitled = own == "untitled" and (title == "" or title == "none")
        return (is_named or is_untitled or row.text ~= nil and plain(row.text) == plain(proposal.Text))
            and proposal.Author == (author or proposal.Author)
    end)
    local alike = narrowed(found, function(proposal)
        return plain(proposal.Text) == plain(row.text or found[1].Text)
    end)
    if #found > 1 and (#alike == 0 or not row.text and #alike < #found) then
        hold(`the Pool has {#found} proposals that Proposal {row.number} could be; give its text`)
    end
    return alike[1] or found[1]
end

-- What the daemon never saw submitted, it takes on an officer's word.
local function as_listed(row: Listed): Holder
    local proposal = find(`Proposal {row.number}`) or create("proposal", `Proposal {row.number}`)
    proposal.Title, proposal.Text = row.title or proposal.Title or "Untitled", row.text or proposal.Text
    proposal.Author, proposal.Coauthors =
        author_in(row.authors) or proposal.Author, row.coauthors or proposal.Coauthors
    proposal.AI = pool.checked_index(row.ai or proposal.AI)
    proposal.Class = if row.is_starred then "Democratic" else pool.class_for(proposal.AI)
    return proposal
end

local function numbered(pooled: Holder, row: Listed): Holder
    expel(pooled, "pooled proposal")
    if pooled.name == `Proposal {row.number}` then
        return pooled
    end
    local proposal = create("proposal", `Proposal {row.number}`)
    for _, name in KEPT do
        proposal[name] = pooled[name]
    end
    if is(pooled, "submission") then
        expel(pooled, "proposal")
    else
        pooled.Status = "Failed Quorum"
    end
    return proposal
end

local function distribute(row: Listed, pooled: Holder?, notice: string?)
    local name, is_followed = `Proposal {row.number}`, (installed("promotor") :: Installed).followed
    local earlier = find(name)
    -- A Promotor who is only followed may have recycled it, or be distributing it afresh.
    local is_again = is_followed and earlier and earlier.Status == "Failed Quorum"
    check(not earlier or earlier == pooled or is_again, `there is already a {name}`)
    local proposal = pooled and numbered(pooled, row)
    if not pooled and not is_office_game() then
        hold(`the Pool has no proposal "{row.title}" by {row.authors or "that author"}`)
    elseif not pooled and not row.ai then
        hold(`it gives no adoption index for {name}, which the daemon did not see submitted`)
    elseif not proposal or is_followed then
        proposal = as_listed(row)
    elseif row.ai and row.ai ~= proposal.AI then
        hold(
            `it gives "{proposal.Title}" the adoption index {row.ai}, but it was submitted with {proposal.AI}`
        )
    elseif row.text and plain(row.text) ~= plain(proposal.Text) then
        note(`The notice's text of {name} is not the one that was submitted, which is the one that counts.`)
    end
    local opened = proposal :: Holder
    if not pooled and not is_followed then
        note(`The daemon did not see {name} submitted, and takes it as the notice gives it.`)
    end
    opened.Status = "Voting"
    this()["Next Number"] = math.max(this()["Next Number"], row.number + 1)
    local terms =
        { collector = "Assessor", method = "AI-majority", options = { "FOR", "AGAINST" }, notice = notice }
    call("decisions.open", opened, terms)
    emit("voting opened", { proposal = opened })
end

local function note_omissions(notice: string)
    local missing = {}
    for _, essential in ESSENTIALS do
        if not notice:lower():find(essential[1], 1, true) then
            table.insert(missing, essential[2])
        end
    end
    if #missing > 0 then
        note(`The notice does not state {lists.listed(missing)}.`)
    end
end

local THOSE = "[(each|all|every) [of]] [the|these] [following|listed|below|above] (proposal|proposals)"
local REFERENDA =
    "(initiate|open) [a|the] [agoran] (referendum|referenda|decision|decisions) (on|for|to adopt|on whether to adopt)"
local ONE =
    "[the] [proposal] <title: text> (as|with|giving it|assigning it) [the] [proposal|id|id number|number] <number: number>"

action {
    name = "distribute",
    clause = "2",
    help = "As Promotor, number proposals and open their referenda. `report distribution` drafts the notice.",
    example = 'I distribute "Tea" as Proposal 9400.',
    says = {
        `(distribute|{REFERENDA}) {THOSE} [<rest: words>]`,
        "distribute (the following|these|as follows)",
        `distribute {ONE} [, <rest: words>]`,
    },
    tags = { "notice" },
    act = function(actor, said)
        call("offices.exercise", "Promotor", actor)
        local notice = `{said.rest or ""}\n{said.notice or ""}`
        if said.title then
            local pooled = matters.meant(said.title, members("pooled proposal"), "")[1]
            check(is(pooled, "pooled proposal"), `{pool.shown(pooled)} is not in the Pool`)
            distribute({ number = said.number }, pooled, notice)
        else
            local rows = listing.read(notice)
            if #rows == 0 then
                hold("the daemon finds no table of numbered proposals below it")
            end
            for _, row in rows do
                distribute(row, pooled_as(row), notice)
            end
        end
        note_omissions(notice)
    end,
}

action {
    name = "manifesto",
    clause = "2",
    help = "As Prime Minister, distribute a proposal by a Cabinet Order.",
    example = 'I issue the Cabinet Order of Manifesto, distributing "Tea" as Proposal 9400.',
    says = {
        `issue [the|a] [cabinet order [of]] manifesto [cabinet order] [,] (distributing|to distribute) {ONE}`,
    },
    tags = { "notice" },
    act = function(actor, said)
        call("offices.cabinet_order", actor, "Promotor")
        local pooled = matters.meant(said.title, members("pooled proposal"), "")[1]
        check(is(pooled, "pooled proposal"), `{pool.shown(pooled)} is not in the Pool`)
        distribute({ number = said.number }, pooled, said.notice)
        note_omissions(said.notice or "")
    end,
}

-- Whether the game follows proposals only for what they do to some other office's records.
local function is_bystander(): boolean
    local own, assessor = installed(this()), installed("assessor")
    return own ~= nil and own.followed and assessor ~= nil and assessor.followed and not installed("rules")
end

local function conclude(proposal: Holder, outcome: string)
    proposal.Status, proposal.Decided = STATUSES[outcome], now()
    if outcome ~= "ADOPTED" then
        return
    elseif proposal.Text then
        carry_out(proposal.Text, proposal)
        if is_bystander() then
            refer(`{proposal} is adopted. Check whether it changes your office's rules:\n\n{proposal.Text}`)
        end
    elseif installed("rules") or is_bystander() then
        refer(`{proposal} is adopted, but the daemon has not seen its text. Give that to \`nomicd apply\`.`)
    end
end

-- For the Assessor's contract. A proposal that the daemon never saw distributed is as the `notice` gives it.
offer {
    name = "conclude",
    rules_only = true,
    run = function(number: number, outcome: string, notice: string?)
        local proposal = find(`Proposal {number}`)
        for _, full in if proposal and proposal.Text then {} else listing.texts(notice) do
            proposal = if full.number == number then as_listed(full) else proposal
        end
        conclude(proposal or as_listed { number = number }, outcome)
    end,
}

return {}
