"""The console over plain HTTP, used as a browser without scripts would use it."""

import html
import re


def entrants(count, **fields):
    return [{"id": f"p{n}", "name": f"Player {n}", **fields} for n in range(1, count + 1)]


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Arbiter:
    """One section of a new event. Checks read it back through the API."""

    def __init__(self, client, document, **request):
        self.client = client
        made = client.post("/v1/events", json={"name": "Open", **document}, **request)
        assert made.status_code == 201, made.text
        self.id = made.json()["id"]
        self.event = f"/events/{self.id}"
        self.url = f"{self.event}/sections/open"

    def get(self, path="", **query):
        return self.client.get(path if path.startswith("/") else f"{self.url}/{path}", params=query)

    def post(self, path, action, **fields):
        address = path if path.startswith("/") else f"{self.url}/{path}"
        return send(self.client, address, action, **fields)

    def do(self, path, action, **fields):
        response = self.post(path, action, **fields)
        assert response.status_code == 200, text_of(response)
        return response

    def play(self, round):
        self.do(f"rounds/{round}", "pair")
        self.do(f"rounds/{round}", "publish")

    def result(self, round, table, result, game=None, was=""):
        game = game or self.games(round)[table - 1]
        fields = {"white": game["white"], "black": game["black"], "result": result, "was": was}
        form = {"token": token_of(self.client), "action": "result", "table": table} | fields
        address = f"{self.url}/rounds/{round}"
        return self.client.post(address, data=form, headers={"HX-Request": "true"})

    @property
    def document(self):
        return self.client.get(f"/v1{self.url}").json()

    @property
    def version(self):
        return self.client.get(f"/v1{self.event}").json()["version"]

    def games(self, round):
        return self.document["rounds"][round - 1]["games"]

    def pairs(self, round):
        return [{game["white"], game["black"]} for game in self.games(round)]


def token_of(client):
    return re.search(r'name="token" value="(\w+)"', client.get("/new").text)[1]


def send(client, address, action, /, files=None, **fields):
    data = {"token": token_of(client), "action": action, "form": action} | fields
    return client.post(address, data=data, files=files)


def hidden(response, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', response.text)[1])
