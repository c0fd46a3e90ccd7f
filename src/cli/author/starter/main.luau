--!strict
contract {
    title = "$TITLE",
    interface = 1,
    summary = "A bell that anyone may ring once a day.",
}

switch { name = "Rings", default = 0 }
switch { name = "Last Ringer", type = "person" }

action {
    name = "ring",
    says = { "(ring|sound) the bell" },
    help = "Once a day, add 1 to the Rings.",
    example = "I ring the bell.",
    act = function(person)
        allow(person, "ring the bell", { per = "day" })
        this().Rings += 1
        this()["Last Ringer"] = person
    end,
}

report {
    name = "$ID",
    title = "$TITLE",
    office = "$TITLE",
    data = function()
        return { rings = this().Rings, ringer = this()["Last Ringer"] }
    end,
}
