from datetime import datetime

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.forms.accounts import NewAccountForm
from competitions.forms.times import LocalTimeField
from competitions.models.joining import Invitation, code_as_stored


class RulesForm(forms.Form):
    accept_rules = forms.BooleanField(label=_("I accept the rules"))


class NewcomerForm(RulesForm, NewAccountForm):
    pass


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=30,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "placeholder": "XXXX-XXXX"}
        ),
    )

    def clean_code(self) -> str:
        return code_as_stored(self.cleaned_data["code"])


class InvitationForm(forms.ModelForm):
    expires_at = LocalTimeField(label=_("Expires"))

    class Meta:
        model = Invitation
        fields = ["seats", "expires_at"]

    def clean_expires_at(self) -> datetime:
        if self.cleaned_data["expires_at"] <= timezone.now():
            raise forms.ValidationError(_("That moment has passed."))
        return self.cleaned_data["expires_at"]


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("Roster file"),
        help_text=_("CSV or Excel, with the columns name, email, student number and, if you like, team."),
    )
