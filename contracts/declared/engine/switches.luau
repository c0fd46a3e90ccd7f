--!strict
-- The office's switches, and the notices that scale a switch or an asset for everyone.

local amounts = require("./amounts")
local declaration = require("./declaration")
local ledger = require("./ledger")

local literal = ledger.literal
local switches = {}

-- Lets the office's holder flip a switch, or else each holder flip eir own.
function switches.allow_flipping(name: string, by: string)
    local is_own: { Formula } = { "=", "$holder", "$actor" }
    local is_officer: { Formula } = { "do", ledger.as_officer("$actor"), true }
    action {
        name = `flip the {name}`,
        help = if by == "self" then `Flip your {name}.` else `As {declaration.office}, flip the {name}.`,
        says = { `@flip {name}` },
        requires = {
            {
                that = if by == "self" then is_own else is_officer,
                otherwise = literal(`one flips only one's own {name}`),
            },
        },
        does = { { "put", "$holder", literal(name), "$value" } },
    }
end

for _, kept in declaration.switches do
    switch {
        name = kept.name,
        called = kept.called,
        of = kept.of and ledger.class_of(kept.of),
        type = kept.type,
        values = kept.values,
        default = kept.default,
        min = kept.min,
        max = kept.max,
    }
    if kept.flipped_by then
        switches.allow_flipping(kept.name, kept.flipped_by)
    end
end

for _, notice in declaration.notices do
    local what, LAST = notice.scales.what, `Last {notice.name}`
    local holders: { Formula } = { "all", "lot", { "owners", literal(what.asset) }, "$lot.owner" }
    for _, kept in declaration.switches do
        if what.is_switch and kept.name == what.family then
            holders = { "members", ledger.class_of(kept.of or "player") }
        end
    end
    local is_fresh: { Formula } =
        { "<", { "has", literal(declaration.title), literal(LAST) }, { "start_of", notice.once_per } }
    switch { name = LAST, type = "time" }
    action {
        name = `issue a {notice.name}`,
        help = `As {declaration.office}, multiply each {what.asset} by {notice.scales.by}.`,
        example = `I issue a {notice.name}.`,
        says = {
            `(issue|publish|give|post) [a|the following|this quarter's|this month's] {notice.name} [(halving|doubling|reducing) <effect: words>]`,
            `^[this is] [a|my] {notice.name}`,
        },
        requires = {
            { that = { "do" :: Formula, ledger.as_officer("$actor"), true }, otherwise = "" },
            {
                that = if notice.once_per then is_fresh else true,
                otherwise = literal(`there has been a {notice.name} this {notice.once_per} already`),
            },
        },
        each = literal(declaration.title),
        sets = { [LAST] = { "now" } },
        does = { { "each", "holder", holders, amounts.scaled(notice.scales, "$holder") } },
    }
    action {
        name = `head a text {notice.name}`,
        unlisted = true,
        says = { `^{notice.name} <rest: words>` },
        does = { { "hold", literal(`it may be a {notice.name}, or only talk of one`) } },
    }
    local period, days = notice.once_per, notice.due_days
    if period and days then
        on {
            name = `{notice.name} due`,
            event = "due asked",
            run = function(): { Due }
                local began = start_of(period)
                -- One that was due before the game began may well have been issued.
                if (this()[LAST] or 0) >= began or this()["Kept Since"] > began + days * DAY then
                    return {}
                end
                return {
                    {
                        what = `Issue a {notice.name}`,
                        by = began + days * DAY,
                        office = named(declaration.office),
                    },
                }
            end,
        }
    end
end

if #declaration.notices > 0 then
    switch { name = "Kept Since", type = "time", internal = true }
    on {
        name = "first day",
        event = "install",
        run = function()
            this()["Kept Since"] = this()["Kept Since"] or now()
        end,
    }
end

return switches
