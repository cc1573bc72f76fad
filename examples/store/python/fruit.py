import store

with store.Store.open("fruit.db") as db:
    db.put("pear", b"green")
    db.put("apple", b"red")
    db.each(lambda key: print("each:", key) or 0)

    with db.cursor() as cursor:
        while (key := cursor.next()) is not None:
            print("cursor:", key)

    try:
        db.put("melon", bytes(1 << 20))
    except store.StoreError as error:
        print("melon:", error.message)
