"""Enough of a Hugging Face Hub, on loopback, for a real push and a real load."""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

TOKEN = "hf_mock"
COMMIT = "c0" * 20


class MockHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos = {}  # by (type, name): {"private": bool, "files": {path: bytes}}
        # A repository may also have "revisions": {name: files}, and a file that is "cut" off.


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.commit, self.is_cut = COMMIT, False
        status, content, headers = self.answer(unquote(urlsplit(self.path).path), body)
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {
            **headers,
            "Content-Length": len(content),
            "X-Repo-Commit": self.commit,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(b"" if self.is_cut else content)

    do_HEAD = do_POST = do_GET

    def log_message(self, *args):
        pass

    def answer(self, path, body):
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"error": "Invalid username or password."}, {}
        if path == "/api/validate-yaml":
            return 200, {}, {}
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        route = r"(?:/api)?(?:/(model|dataset|space)s)?/([^/]+/[^/]+)(?:/([^/]+)/([^/]+)/?(.*))?"
        found = re.fullmatch(route, path)
        repo = found and self.server.repos.get((found[1] or "model", found[2]))
        if not repo:
            return 404, {}, {"X-Error-Code": "RepoNotFound"}
        name, action, revision, file = found.groups()[1:]
        self.is_cut = action == "resolve" and file == repo.get("cut")
        for tag, files in repo.get("revisions", {}).items():
            if revision in (tag, commit := hashlib.sha1(tag.encode()).hexdigest()):
                self.commit = commit
                return self.serve(repo | {"files": files}, name, action, file, body)
        if revision not in (None, "main", COMMIT):
            return 404, {}, {"X-Error-Code": "RevisionNotFound"}
        return self.serve(repo, name, action, file, body)

    def create(self, request):
        key = request.get("type", "model"), f"{request['organization']}/{request['name']}"
        if key in self.server.repos:
            return 409, {"error": "You already created this repo"}, {}
        self.server.repos[key] = {"private": request.get("visibility") == "private", "files": {}}
        return 200, {"url": f"{self.server.url}/{key[0]}s/{key[1]}"}, {}

    def serve(self, repo, name, action, file, body):
        files = repo["files"]
        if action in (None, "revision"):
            siblings = [{"rfilename": path} for path in files]
            return (
                200,
                {"id": name, "sha": self.commit, "private": repo["private"], "siblings": siblings},
                {},
            )
        if action == "preupload":
            mode = {"uploadMode": "regular", "shouldIgnore": False}
            return 200, {"files": [entry | mode for entry in json.loads(body)["files"]]}, {}
        if action == "commit":
            added = [x["value"] for x in map(json.loads, body.splitlines()) if x["key"] == "file"]
            files |= {entry["path"]: base64.b64decode(entry["content"]) for entry in added}
            return (
                200,
                {"commitUrl": f"{self.server.url}/{name}/commit/{COMMIT}", "commitOid": COMMIT},
                {},
            )
        entries = [
            {"type": "file", "path": path, "size": len(content), "oid": COMMIT}
            for path, content in files.items()
        ]
        if action == "paths-info":
            return 200, [e for e in entries if e["path"] in parse_qs(body.decode())["paths"]], {}
        if action == "tree":
            folders = [
                {"type": "directory", "path": p.split("/")[0], "oid": COMMIT}
                for p in files
                if "/" in p
            ]
            return 200, [e for e in folders + entries if e["path"].rpartition("/")[0] == file], {}
        if action == "resolve" and file in files:
            return 200, files[file], {"ETag": hashlib.sha1(files[file]).hexdigest()}
        return 404, {}, {"X-Error-Code": "EntryNotFound"}
