--!strict
-- Clause 8: which fora are public.

class { name = "forum", called = { "mailing list" } }
words { name = "publicity", values = { "Public", "Discussion", "Foreign" } }
switch { name = "Publicity", of = "forum", type = "publicity", default = "Foreign", secured = 3 }
switch { name = "Location", of = "forum", type = "text", help = "Where it is, and how to receive it." }
switch { name = "Typical Use", of = "forum", type = "text" }

on {
    name = "first fora",
    event = "install",
    run = function(installation)
        if installation.replaced then
            return
        end
        for _, row in
            {
                { "agora-official", "Public", "official reports" },
                { "agora-business", "Public", "other business" },
                { "agora-discussion", "Discussion", "discussion" },
            }
        do
            local forum = create("forum", row[1])
            forum.Publicity, forum["Typical Use"] = row[2], row[3]
        end
    end,
}

local function forum_called(written: string): Holder
    local name = written:gsub('^["<]', ""):gsub('[">]$', ""):gsub("@", " at ")
    for _, forum in members("forum") do
        if forum.Location == name or not forum.Location and name:match("^(%S+) at ") == forum.name then
            return forum
        end
    end
    return find(name, "forum") or create("forum", name)
end

-- A row of the table of fora in a report that a person wrote.
on {
    name = "fora as reported",
    event = "report item",
    run = function(item)
        local fields = item.fields
        local location = fields["location or description"] or fields.location
        if item.office == "Registrar" and location and fields.publicity then
            local forum = forum_called(location)
            forum.Publicity = fields.publicity
            forum.Location = if location == forum.name then forum.Location else location
            forum["Typical Use"] = fields["typical use"] or forum["Typical Use"]
            say(`{location} is a {forum.Publicity} forum`)
        end
    end,
}

action {
    name = "change publicity",
    clause = "8",
    help = "As the Registrar, change a forum's Publicity without objection. Send the intent to that forum too.",
    example = "I intend, without objection, to make agora-backup a public forum.",
    says = {
        "(make|designate) <written: words> [as] [a] <value: publicity> forum",
        "(make|designate) the (forum|[mailing] list) [at] <written: words> <value: publicity>",
        "make <holder: forum> <value: publicity>",
        "(flip|change|set) the publicity [switch] of [the (forum|[mailing] list) [at]] <written: words> to <value: publicity>",
        "@flip Publicity",
    },
    by = "player",
    dependent = { { method = "objection" } },
    act = function(actor, said)
        call("offices.exercise", "Registrar", actor)
        local forum, value = said.holder or forum_called(said.written), said.value or "Foreign"
        check(forum.Publicity ~= value, `{forum} is already a {value} forum`)
        forum.Publicity = value
        refer(
            `{forum} is now a {value} forum. The daemon reads the fora in nomicd.toml, so change that to match.`
        )
    end,
}

return {}
