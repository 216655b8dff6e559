"""How much a word says about which thing is meant, and which words mean the same."""

# These never tell one thing from another.
EMPTY = """
    able actually after afternoon again ages ago ahead all already also altogether always anymore
    april around august away back been before being bit both brilliant btw came cant come comes
    coming completely could current currently day days dear dec december details did didnt does
    doesnt doing done dont down due each earlier early else end entirely even evening ever every
    everyone everything feb february finally first five forever four fully fyi get gets getting glad
    go goes going gone good got gotten great had haha happen happened happy hasnt havent hear heard
    hello here hes hi hooray however id ill instead into isnt jan january july june keep kept know
    last late later let loads lol long longer lot love loved lunchtime make many month months more
    morning most much must need needs never new news next nice night no not note notes nothing nov
    november oct october officially oh ok okay old once one only other over overnight per
    permanently phew please properly proud put quite really recently relief right same says seems
    september shes should since six someone something soon sorry status still such sure take takes
    taking ten than thank thanks thats then theres theyre theyve thing things think though three
    through till time today told tomorrow tonight too took totally turns two ugh under until update
    us use used uses using very via want way week weekend weeks well went weve while whole wont woo
    woohoo would wow yay year years yes yesterday yet
"""
# These are said of too many things to settle it alone.
COMMON = """
    account amount answer application approval big board booking business buy call change check
    close company confirmation cost daily date decision document email final form full give guy home
    house issue job length letter list little main meeting message money monthly number offer office
    open operation order paper paperwork pay payment people place plan post price problem process
    project renewal reply request response result review run see send service set side sign size
    small start subscription system team usual version weekly work
"""
COMPANY = "parents folks kid kids friend friends mate family colleague ex flatmate assistant"
# The first of each line stands for the rest.
ALIKE = """
    approval permission consent signoff authorisation authorization
    flat apartment
    doctor gp doc
    mum mom mother mam
    dad father
    gran grandma granny nan nana grandmother
    car vehicle motor
    bike bicycle
    fridge refrigerator
    sofa couch settee
    bin rubbish trash garbage
    broadband internet fibre fiber
    password passphrase pw
    code pin passcode combination combo
    quote estimate quotation
    invoice bill
    refund reimbursement rebate
    contract agreement
    lease tenancy
    insurance insurer
    licence license
    cost price fee charge rate
    salary wage
    dose dosage
    pill tablet meds medication
    class lesson session
    practice rehearsal rehearse training
    nursery daycare creche preschool
    holiday vacation
    parcel package
    website site
    database db
    laptop macbook
    television tv telly
    university uni
    blood bloods bloodwork
    physio physiotherapy physiotherapist
    renovation reno remodel refurb refurbishment refit
    subscription sub membership
    reply answer response
    application app
    operation op surgery
    supplier provider
    energy electricity
"""

TOWNS = """
    aberdeen adelaide alberta atlanta austin bangalore barcelona basel bath belfast bengaluru bergen
    bilbao bologna bordeaux boulder brighton bristol brooklyn calgary california cardiff carlisle
    chennai colorado cologne cork cornwall coventry croydon dallas delhi devon dorset dundee durham
    edinburgh essex exeter florence florida galway geneva ghent glasgow gothenburg hackney hove hull
    hyderabad inverness kent krakow leeds leicester leipzig leith lille limerick lincoln lyon malaga
    margate marseille miami milan minneapolis montreal mumbai munich naples newcastle oakland ohio
    oregon osaka ottawa philadelphia porto pune queens reading rotterdam scotland seattle seville
    stirling surrey sussex swansea swindon texas turin utrecht valencia wales york yorkshire
"""
