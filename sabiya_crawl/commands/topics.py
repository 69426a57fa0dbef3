import argparse

from sabiya_crawl.commands import search_options as options
from sabiya_crawl.engine.config import Config
from sabiya_crawl.operating.console.command import PlainCommand
from sabiya_crawl.operating.console.output import say, show
from sabiya_crawl.policy.outcomes import InvalidInput


class Command(PlainCommand):
    usage = "add NAME QUERY | list | remove NAME"
    summary = "Save a search as a topic, for alerts and coverage"
    description = """A topic is a saved query with all of an organisation's names and exclusions.

  topics add hilal '(الهلال OR "Al Hilal") -"الهلال الأحمر"'
  topics list
  topics remove hilal

Adding a name again replaces its query. Use a topic with `mentions --topic NAME` and `coverage NAME`."""

    def add_options(self, parser: argparse.ArgumentParser) -> None:
        super().add_options(parser)
        options.take_excluded_words(parser)

    def perform(self, args: list[str], opts: argparse.Namespace, config: Config) -> None:
        from sabiya_crawl.news.search.syntax import read_query
        from sabiya_crawl.news.store.archive import topics
        from sabiya_crawl.news.store.database import opened

        with opened(config.database) as db, InvalidInput.instead_of(ValueError):
            match options.words_only(args):
                case ["add", name, *words] if words:
                    read_query(query := options.typed_query(words))
                    former = db.change(topics.put, name, query)
                    say(f"Saved {name}." + (f" Its query was: {former.query}" if former else ""))
                case ["list"]:
                    rows = [topic._asdict() for topic in db.look(topics.stored)]
                    show(rows, when_empty="No topics. Try: topics add NAME QUERY")
                case ["remove", name]:
                    removed = db.change(topics.remove, name)
                    say(f"Removed {removed.name}. Its query was: {removed.query}")
                case _:
                    raise InvalidInput(f"write it as: topics {self.usage}")
