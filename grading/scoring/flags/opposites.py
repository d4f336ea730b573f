"""Words with an opposite. Each line is one scale: the words for one end, a bar, the words for the other.

Words at the same end count as synonyms. Opposites made by a prefix need no line.
"""

SCALES = {
    "en": """
        more most great high large big increase rise raise grow gain up upward maximum maximise
            maximize exceed boost | less least fewer low lower small decrease fall drop reduce decline lose
            loss down downward minimum minimise minimize diminish lessen
        many numerous | few
        top above upper over | bottom below beneath under underneath
        before earlier early precede prior previous | after later late next
        first beginning front | last rear
        start begin | finish
        fast quick quickly rapid rapidly speed accelerate | slow slowly decelerate
        hot warm | cold cool
        heavy | lighter lightest
        long longer tall lengthen | short shorten
        wide broad thick widen | narrow thin
        strong strengthen strongly | weak weaken weakly
        hard difficult | soft easy
        loud | quiet
        bright brighten | dim dark
        deep | shallow
        tight tighten | loose loosen
        rough | smooth
        wet moist humid | dry arid
        full | empty
        near close nearby | far farther distant
        toward towards | away
        inside within inner inward | outside outer outward
        left | right
        north northern | south southern
        east eastern | west western
        horizontal | vertical
        forward forwards | backward backwards
        clockwise | anticlockwise counterclockwise
        open | closed shut
        same equal identical similar alike | different differ unequal
        positive positively plus | negative negatively minus
        true correct | false incorrect wrong
        good better best improve | bad worse worst worsen
        advantage benefit beneficial | disadvantage drawback harm harmful
        safe | dangerous
        success succeed | failure
        win victory | defeat
        rich wealthy | poor
        expensive costly | cheap
        surplus | deficit shortage scarce scarcity
        buy purchase | sell
        supply | demand
        asset | liability
        credit | debit
        add addition insert | remove subtract subtraction delete
        multiply multiplication | divide division
        even | odd
        push | pull pop
        enter | leave exit
        send sender transmit | receive receiver
        read | write
        attract attraction | repel repulsion
        expand expansion dilate stretch swell | contract contraction shrink compress constrict
        absorb absorption | release emit reflect
        producer | consumer
        allow permit enable | forbid prevent prohibit block
        accept | reject refuse
        stimulate promote activate | inhibit suppress
        connect attach join | separate detach
        melt thaw | freeze
        evaporate evaporation | condense condensation
        oxidise oxidize oxidation | reduction
        acid acidic | alkaline alkali basic
        concentrated | dilute
        conductor | insulator
        series serial | parallel
        dominant | recessive
        alive living | dead
        present presence | absent absence
        public | private
        global | local
        static fixed constant | dynamic
        finite limited bounded | infinite unlimited unbounded
        mandatory compulsory | optional
        active | passive
        natural | artificial synthetic
        permanent | temporary
        simple | complex
        major majority | minor minority
        old ancient | new young modern
        concave | convex
        transparent | opaque
        directly | inversely
        analog analogue | digital
        male | female
        guilty | innocent
        love | hate
        summer | winter
        make produce create form generate build construct give yield | destroy consume""",
    "fr": """
        plus davantage supérieur grand élevé haut augmenter augmentation hausse monter croître accroître
            maximum gagner | moins inférieur petit faible bas diminuer diminution baisse baisser descendre
            réduire décroître chuter minimum perdre
        beaucoup | peu
        dessus sommet | dessous sous fond
        avant précéder | après suivre
        premier début | dernier
        rapide vite rapidement accélérer | lent lentement ralentir
        chaud chauffer réchauffer | froid refroidir
        lourd | léger
        long allonger | court raccourcir
        large épais | étroit mince
        fort renforcer | affaiblir
        dur difficile | mou facile
        clair | sombre
        humide mouillé | sec
        plein | vide
        près proche rapprocher | loin éloigner
        intérieur dedans | extérieur dehors
        gauche | droite
        nord | sud
        horizontal | vertical
        ouvert ouvrir | fermé fermer
        même égal identique semblable | différent
        positif positive | négatif négative
        vrai | faux fausse
        bon meilleur mieux améliorer | mauvais pire aggraver
        avantage | inconvénient
        victoire | défaite
        riche | pauvre
        excédent abondant | déficit pénurie rare
        acheter achat | vendre vente
        offre | demande
        ajouter addition | retirer enlever soustraire supprimer
        multiplier | diviser
        pousser | tirer
        entrer | sortir
        envoyer | recevoir
        attirer | repousser
        dilater | contracter comprimer
        absorber capter | libérer émettre rejeter dégager
        produire créer fabriquer former | consommer détruire
        permettre autoriser | interdire empêcher
        accepter | refuser
        stimuler favoriser | inhiber freiner
        relier unir | séparer
        fondre | geler solidifier
        évaporer évaporation | condenser condensation
        acide | basique
        conducteur | isolant
        série | parallèle
        dominant | récessif
        vivant | mort
        présence présent | absence absent
        public | privé
        obligatoire | facultatif
        actif | passif
        naturel | artificiel
        majorité | minorité
        ancien vieux | nouveau jeune
        aimer adorer | détester
        tôt | tard""",
    "id": """
        lebih naik meningkat meningkatkan peningkatan tinggi besar tambah banyak maksimum maksimal | kurang
            turun rendah kecil berkurang sedikit minimum minimal
        atas | bawah
        sebelum | sesudah setelah
        awal pertama depan | akhir belakang
        cepat | lambat pelan
        panas hangat | dingin
        berat | ringan
        panjang | pendek
        lebar luas tebal | sempit tipis
        kuat | lemah
        keras sulit sukar susah | lunak mudah gampang
        terang | gelap
        kasar | halus
        basah lembap | kering
        penuh | kosong
        dekat | jauh
        masuk | keluar
        kiri | kanan
        utara | selatan
        timur | barat
        maju | mundur
        buka terbuka | tutup
        kali | dibagi membagi
        sama serupa | beda
        positif | negatif
        benar | salah
        baik bagus | buruk jelek
        aman | bahaya
        berhasil | gagal
        menang | kalah
        kaya | miskin
        mahal | murah
        untung laba | rugi
        melimpah surplus | langka defisit
        beli | jual
        penawaran | permintaan
        genap | ganjil
        tarik | tolak dorong
        kirim | terima
        memuai mengembang | menyusut mengerut
        menyerap | melepaskan memancarkan
        produsen produksi | konsumen konsumsi
        boleh izin | larang cegah
        gabung hubung | pisah
        mencair meleleh | membeku
        menguap | mengembun
        asam | basa
        konduktor | isolator
        seri | paralel
        dominan | resesif
        hidup | mati
        aktif | pasif
        alami | buatan
        mayoritas | minoritas
        tua lama | muda baru
        bersih | kotor
        sehat | sakit
        siang | malam""",
}

# Pairs of prefixes that give one root opposite meanings, as in "limited" and "unlimited".
OPPOSED_PREFIXES = frozenset(
    frozenset(pair.split("/"))
    for pair in [
        "/un",
        "/in",
        "/im",
        "/il",
        "/ir",
        "/non",
        "/dis",
        "/de",
        "/des",
        "/a",
        "/an",
        "/anti",
        "/mal",
        "/mis",
        "hyper/hypo",
        "hiper/hipo",
        "endo/exo",
        "endo/ekso",
        "homo/hetero",
        "in/ex",
        "im/ex",
        "im/eks",
        "in/eks",
        "in/out",
        "in/de",
        "en/de",
        "inter/intra",
        "intra/extra",
        "macro/micro",
        "makro/mikro",
        "over/under",
        "pre/post",
        "sub/super",
        "up/down",
        "con/di",
        "mono/poly",
        "pro/eu",
        "ana/cata",
    ]
)
PREFIXES = sorted(frozenset[str]().union(*OPPOSED_PREFIXES))
